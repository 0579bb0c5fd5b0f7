// Reads a zip archive that is not a workbook. Only one member is read, and `sheet` chooses it as it would a sheet.

import { decode } from "../lists/bytes.js";
import { ListError } from "../lists/error.js";
import { holdsUrls, isNumber, isSameName } from "../lists/formats/columns.js";
import { type Input, SAMPLE_LINES } from "../lists/input/input.js";
import type { List } from "../lists/list.js";
import { rowsOf } from "../lists/read-list.js";
import { fileError, readingError } from "./reading.js";
import type { SheetOptions } from "./xlsx/sheet.js";
import { isDocument } from "./xlsx/workbook.js";
import { type Member, Package } from "./xlsx/zip.js";

/**
 * How many members are searched for URLs. Each try may unpack a megabyte, and a crafted archive can have any number of
 * members that share their bytes.
 */
const MAX_TRIED = 64;
const MAX_LISTED = 20;
/** Folders, and what macOS and Windows put beside a user's files. */
const NO_FILE = /\/$|(?:^|\/)(?:__MACOSX\/|\.DS_Store$|\._|Thumbs\.db$)/;

export interface OpenMember {
  /** The archive's name, a slash, and the member's. */
  readonly name: string;
  chunks(): AsyncIterable<Uint8Array>;
}

/** Opens a member so that `look` can see whether it has URLs, and closes it again. */
export type Trial = <T>(
  member: OpenMember,
  look: (input: Input, list: () => Promise<List>) => Promise<T>,
) => Promise<T>;

export class Archive {
  readonly #zip: Package;
  readonly #name: string;
  readonly #members: readonly Member[];

  /** Undefined for a workbook, or for another kind of document that is packed as a zip. */
  static async open(path: string, name: string): Promise<Archive | undefined> {
    const zip = await Package.open(path).catch((error) => {
      throw readingError(error, name, /\.zip$/i.test(name) ? "zip archive" : "workbook");
    });
    return isDocument(zip) ? undefined : new Archive(zip, name);
  }

  private constructor(zip: Package, name: string) {
    this.#zip = zip;
    this.#name = name;
    this.#members = zip.members.filter((member) => !NO_FILE.test(member.name));
  }

  /** The member that is asked for, or else the first that has URLs. */
  async choose({ sheet, onNote }: SheetOptions, trial: Trial): Promise<OpenMember> {
    const members = this.#members;
    if (members.length === 0) throw fileError("unreadable", this.#name, "this zip archive has no files");
    if (sheet !== undefined) return this.#opened(this.#named(String(sheet)));
    const chosen = members.length === 1 ? (members[0] as Member) : await this.#firstWithUrls(trial);
    const others = members.filter((member) => member !== chosen);
    const message = `read the member ${listed([chosen])}, not ${listed(others)}; \`sheet\` chooses another`;
    if (others.length > 0) onNote?.({ file: this.#name, line: 1, column: 1, code: "archive", message });
    return this.#opened(chosen);
  }

  /** Prefers a member that is a list of URLs to a member that only mentions a URL, such as a README. */
  async #firstWithUrls(trial: Trial): Promise<Member> {
    let damage: unknown;
    for (const look of [isList, mentionsUrl]) {
      for (const member of this.#members.slice(0, MAX_TRIED)) {
        try {
          if (await trial(this.#opened(member), look)) return member;
        } catch (error) {
          if (!(error instanceof ListError)) throw error;
          if (error.code === "damaged" || error instanceof Unreadable) damage ??= error;
        }
      }
      // A damaged member may be the one that the user wants, so no worse candidate is taken in its place.
      if (damage !== undefined) throw damage;
    }
    const searched = this.#members.length > MAX_TRIED ? `none of the first ${MAX_TRIED} members` : "no member";
    throw this.#wrongChoice(`${searched} of this zip archive has URLs near its start`);
  }

  /** Finds a member by its path, by its name with or without the extension, or by its number. */
  #named(wanted: string): Member {
    const spellings: ((name: string) => string)[] = [
      (name) => name,
      (name) => name.slice(name.lastIndexOf("/") + 1),
      (name) => name.slice(name.lastIndexOf("/") + 1).split(".")[0] as string,
    ];
    for (const spell of spellings) {
      const matches = this.#members.filter(({ name }) => isSameName(spell(name), wanted));
      const exact = matches.filter(({ name }) => spell(name) === wanted);
      if (matches.length === 1 || exact.length === 1) return (exact[0] ?? matches[0]) as Member;
      if (matches.length > 1) throw this.#wrongChoice(`more than one member is called ${JSON.stringify(wanted)}`);
    }
    const member = isNumber(wanted) ? this.#members[Number(wanted) - 1] : undefined;
    if (member === undefined) throw this.#wrongChoice(`there is no member ${JSON.stringify(wanted)}`);
    return member;
  }

  #wrongChoice(fault: string): ListError {
    const advice = `\`sheet\` takes the name or number of one of ${listed(this.#members)}`;
    return fileError("wrong-option", this.#name, `${fault}; ${advice}`);
  }

  #opened(member: Member): OpenMember {
    const zip = this.#zip;
    const name = `${this.#name}/${member.name}`;
    async function* chunks(): AsyncGenerator<Uint8Array> {
      try {
        yield* zip.bytes(member);
      } catch (error) {
        const { code, message } = readingError(error, name, "zip archive");
        throw new Unreadable(code, message);
      }
    }
    return { name, chunks };
  }
}

/** A member could not be unpacked. That differs from a member that unpacks but is not a list. */
class Unreadable extends ListError {}

async function isList(_: Input, open: () => Promise<List>): Promise<boolean> {
  const urls: string[][] = [];
  try {
    for await (const { url, problem } of rowsOf(await open()))
      if (urls.push([problem || /\s/.test(url) ? "no URL" : url]) === SAMPLE_LINES) break;
  } catch (error) {
    // Damage further on is met again when the member is read.
    if (!holdsUrls(urls, 0)) throw error;
  }
  return holdsUrls(urls, 0);
}

async function mentionsUrl(input: Input): Promise<boolean> {
  return decode((await input.sample()).bytes).includes("://");
}

function listed(members: readonly Member[]): string {
  const names = members.slice(0, MAX_LISTED).map(({ name }) => JSON.stringify(name));
  return names.join(", ") + (members.length > MAX_LISTED ? ` and ${members.length - MAX_LISTED} more` : "");
}
