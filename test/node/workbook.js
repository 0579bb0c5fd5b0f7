import { crc32, deflateRawSync } from "node:zlib";

const MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
const OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const PACKAGE = "http://schemas.openxmlformats.org/package/2006";

const escaped = (text) => text.replace(/[&<>"\r]/g, (character) => `&#${character.charCodeAt(0)};`);
const letters = (index) =>
  (index < 26 ? "" : letters(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));

function relationships(list) {
  const items = list.map(([type, target], index) => {
    const mode = type === "hyperlink" ? ' TargetMode="External"' : "";
    return `<Relationship Id="rId${index + 1}" Type="${OFFICE}/${type}" Target="${escaped(target)}"${mode}/>`;
  });
  return `<Relationships xmlns="${PACKAGE}/relationships">${items.join("")}</Relationships>`;
}

/** The bytes of a zip archive of `{ name: content }`. */
export function zip(parts) {
  const entries = [];
  const directory = [];
  let offset = 0;
  for (const [path, content] of Object.entries(parts)) {
    const [name, bytes] = [Buffer.from(path), Buffer.from(content)];
    const packed = deflateRawSync(bytes);
    const fields = Buffer.alloc(26);
    fields.writeUInt16LE(20, 0);
    fields.writeUInt16LE(8, 4);
    fields.writeUInt32LE(crc32(bytes), 10);
    fields.writeUInt32LE(packed.length, 14);
    fields.writeUInt32LE(bytes.length, 18);
    fields.writeUInt16LE(name.length, 22);
    const place = Buffer.alloc(14);
    place.writeUInt32LE(offset, 10);
    entries.push(Buffer.from("PK\x03\x04"), fields, name, packed);
    directory.push(Buffer.from("PK\x01\x02\x14\0"), fields, place, name);
    offset += 30 + name.length + packed.length;
  }
  const end = Buffer.alloc(22);
  end.write("PK\x05\x06");
  end.writeUInt16LE(entries.length / 4, 8);
  end.writeUInt16LE(entries.length / 4, 10);
  end.writeUInt32LE(Buffer.concat(directory).length, 12);
  end.writeUInt32LE(offset, 16);
  return Buffer.concat([...entries, ...directory, end]);
}

/**
 * The parts of a workbook. A sheet is `{ name, rows, hidden? }`, or has `xml` in place of `rows`: the content of its
 * `sheetData`. A row is an array of cells, or null. A cell is a string (shared), a number, a boolean, null,
 * `{ text, link?, location?, range? }`, or `{ value, format }` with a number format's code or id.
 */
export function workbookParts(sheets, { is1904 = false } = {}) {
  const strings = new Map();
  const formats = [0];
  const parts = {};

  for (const [index, { rows = [], xml }] of sheets.entries()) {
    const targets = [];
    let links = "";
    const cellXml = (cell, place) => {
      if (cell === null) return "";
      if (typeof cell === "number") return `<c r="${place}"><v>${cell}</v></c>`;
      if (typeof cell === "boolean") return `<c r="${place}" t="b"><v>${Number(cell)}</v></c>`;
      if (cell.format) return `<c r="${place}" s="${formats.push(cell.format) - 1}"><v>${cell.value}</v></c>`;
      const { text, link, location, range = place } = typeof cell === "string" ? { text: cell } : cell;
      const id = link ? ` r:id="rId${targets.push(["hyperlink", link])}"` : "";
      if (link || location)
        links += `<hyperlink ref="${range}"${id}${location ? ` location="${escaped(location)}"` : ""}/>`;
      if (!strings.has(text)) strings.set(text, strings.size);
      return `<c r="${place}" t="s"><v>${strings.get(text)}</v></c>`;
    };
    const rowXml = (cells, row) => cells.map((cell, column) => cellXml(cell, letters(column) + row)).join("");
    const data =
      xml ?? rows.map((cells, at) => (cells ? `<row r="${at + 1}">${rowXml(cells, at + 1)}</row>` : "")).join("");
    parts[`xl/worksheets/sheet${index + 1}.xml`] =
      `<worksheet xmlns="${MAIN}" xmlns:r="${OFFICE}"><sheetData>${data}</sheetData>${links && `<hyperlinks>${links}</hyperlinks>`}</worksheet>`;
    if (targets.length > 0) parts[`xl/worksheets/_rels/sheet${index + 1}.xml.rels`] = relationships(targets);
  }

  const tabs = sheets.map(
    ({ name, hidden }, at) =>
      `<sheet name="${escaped(name)}" sheetId="${at + 1}"${hidden ? ' state="hidden"' : ""} r:id="rId${at + 1}"/>`,
  );
  const codes = formats.map((code, at) =>
    typeof code === "string" ? `<numFmt numFmtId="${164 + at}" formatCode="${escaped(code)}"/>` : "",
  );
  const styles = formats.map((format, at) => `<xf numFmtId="${typeof format === "string" ? 164 + at : format}"/>`);
  const items = [...strings.keys()].map((text) => `<si><t xml:space="preserve">${escaped(text)}</t></si>`);
  return {
    "[Content_Types].xml": `<Types xmlns="${PACKAGE}/content-types"><Default Extension="xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml"/></Types>`,
    "_rels/.rels": relationships([["officeDocument", "xl/workbook.xml"]]),
    "xl/workbook.xml": `<workbook xmlns="${MAIN}" xmlns:r="${OFFICE}"><workbookPr date1904="${is1904}"/><sheets>${tabs.join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": relationships([
      ...sheets.map((_, at) => ["worksheet", `worksheets/sheet${at + 1}.xml`]),
      ["sharedStrings", "sharedStrings.xml"],
      ["styles", "styles.xml"],
    ]),
    "xl/sharedStrings.xml": `<sst xmlns="${MAIN}">${items.join("")}</sst>`,
    "xl/styles.xml": `<styleSheet xmlns="${MAIN}"><numFmts>${codes.join("")}</numFmts><cellXfs>${styles.join("")}</cellXfs></styleSheet>`,
    ...parts,
  };
}

/** The bytes of an .xlsx file. See `workbookParts`. */
export function workbook(sheets, options) {
  return zip(workbookParts(sheets, options));
}
