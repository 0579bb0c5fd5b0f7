// Every public function either answers or throws a UriError.
import { DRIVERS } from "../../support/drivers.js";
import { attempt } from "../../support/outcomes.js";
import { choose } from "../choose.js";

const entryOf = ({ name }) => name.split(" ")[0];

export default Object.fromEntries(
  [...new Set(DRIVERS.map(entryOf))].map((entry) => {
    const drivers = DRIVERS.filter((driver) => entryOf(driver) === entry);
    const run = (text) => {
      for (const { calls } of drivers) attempt(() => choose(text, calls)(text));
    };
    return [entry.replace("urikit/", ""), { run }];
  }),
);
