import { compareStandards, explain, type Options, type StandardId, tryParse } from "urikit";
import { card, code, definitions, faultNotice, remark } from "../dom.js";
import { anatomyOf } from "./anatomy.js";
import { fieldsOf } from "./fields.js";
import { copyable, formsOf, orReason } from "./forms.js";
import { detourNotice, hostNotice, imitationIn, imitationNotice } from "./notices.js";
import { countOf, type Fixed, findingsOf, problemList } from "./problems.js";
import { readingsOf } from "./readings.js";
import { titleOf } from "./titles.js";

export interface Inspection {
  verdict: string;
  notices: (HTMLElement | undefined)[];
  cards: HTMLElement[];
}

function stepsOf(input: string, options: Options): HTMLElement {
  const { result, steps } = explain(input, options);
  if (steps.length === 0) return remark("It is in normal form already.");
  const taken = steps.map(({ rule, after }) => [rule, code(after)] as const);
  return definitions([...taken, ["normal form", copyable(result, "the normal form")]]);
}

function inspectionOf(input: string, standard: StandardId, onFix: (fixed: Fixed) => void): Inspection {
  if (input === "") return { verdict: "Type a URL, URI or IRI, or pick an example.", notices: [], cards: [] };
  const options = { standard };
  const uri = tryParse(input, options);
  const findings = findingsOf(input, options);
  const comparison = compareStandards(input);
  const imitation = imitationIn(input, findings);
  return {
    verdict: `${uri === null ? "Not valid" : "Valid"} under ${titleOf(standard)}, with ${countOf(findings)}.`,
    notices: [imitation && imitationNotice(imitation), hostNotice(input, comparison), detourNotice(input, findings)],
    cards: [
      card("Components", "full", uri === null ? remark("None, as it is not valid.") : anatomyOf(uri)),
      card("Problems", "full", ...problemList(input, findings, onFix)),
      card("The scheme's fields", "half", ...fieldsOf(input)),
      card("Forms", "half", ...formsOf(input, standard, imitation !== undefined)),
      card(
        "Normalisation",
        "full",
        orReason(() => stepsOf(input, options)),
      ),
      card("How the standards read it", "full", ...readingsOf(comparison)),
    ],
  };
}

export function inspect(input: string, standard: StandardId, onFix: (fixed: Fixed) => void): Inspection {
  try {
    return inspectionOf(input, standard, onFix);
  } catch (error) {
    return { verdict: "It could not be read.", notices: [faultNotice(error)], cards: [] };
  }
}
