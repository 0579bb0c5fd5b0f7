// Every part of a one-sheet workbook except the sheet itself: ECMA-376 Part 1 §12.3, in a package of Part 2.
import { MAX_DIGITS } from "../output/column.js";

export const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
export const MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
export const SHEET_PART = "xl/worksheets/sheet1.xml";

const PACKAGE = "http://schemas.openxmlformats.org/package/2006";
const RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml";

/** Indices in <cellXfs>. `fixed` shows a whole number, and each style after it one more decimal. */
export const STYLES = { header: 1, quoted: 2, fixed: 3 };
/** Lower ids are those of the built-in number formats (§18.8.30). */
const FIRST_FORMAT_ID = 164;

function styles(): string {
  const codes = Array.from({ length: MAX_DIGITS + 1 }, (_, scale) => (0).toFixed(scale));
  const formats = codes.map((code, scale) => `<numFmt numFmtId="${FIRST_FORMAT_ID + scale}" formatCode="${code}"/>`);
  const xf = (format: number, font: number, rest = ""): string =>
    `<xf numFmtId="${format}" fontId="${font}" fillId="0" borderId="0"${rest}/>`;
  const cellStyles = [
    xf(0, 0, ' xfId="0"'),
    xf(0, 1, ' xfId="0" applyFont="1"'),
    // As if typed after an apostrophe, so that the cell is still text once someone has edited it.
    xf(0, 0, ' xfId="0" quotePrefix="1"'),
    ...codes.map((_, scale) => xf(FIRST_FORMAT_ID + scale, 0, ' xfId="0" applyNumberFormat="1"')),
  ];
  const font = '<sz val="11"/><name val="Calibri"/>';
  return [
    `<styleSheet xmlns="${MAIN}">`,
    `<numFmts count="${formats.length}">${formats.join("")}</numFmts>`,
    `<fonts count="2"><font>${font}</font><font><b/>${font}</font></fonts>`,
    '<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>',
    '<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>',
    `<cellStyleXfs count="1">${xf(0, 0)}</cellStyleXfs>`,
    `<cellXfs count="${cellStyles.length}">${cellStyles.join("")}</cellXfs>`,
    '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>',
    "</styleSheet>",
  ].join("");
}

/** `targets` has a part's path under each type of relationship. */
function relationships(targets: Record<string, string>): string {
  const each = Object.entries(targets).map(
    ([type, target], index) =>
      `<Relationship Id="rId${index + 1}" Type="${RELATIONSHIPS}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${PACKAGE}/relationships">${each.join("")}</Relationships>`;
}

/** The XML of each part, by its name. */
export const PARTS: Readonly<Record<string, string>> = {
  "[Content_Types].xml": [
    `<Types xmlns="${PACKAGE}/content-types">`,
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>',
    '<Default Extension="xml" ContentType="application/xml"/>',
    `<Override PartName="/xl/workbook.xml" ContentType="${MEDIA_TYPE}.sheet.main+xml"/>`,
    `<Override PartName="/${SHEET_PART}" ContentType="${MEDIA_TYPE}.worksheet+xml"/>`,
    `<Override PartName="/xl/styles.xml" ContentType="${MEDIA_TYPE}.styles+xml"/>`,
    "</Types>",
  ].join(""),
  "_rels/.rels": relationships({ officeDocument: "xl/workbook.xml" }),
  "xl/workbook.xml": [
    `<workbook xmlns="${MAIN}" xmlns:r="${RELATIONSHIPS}">`,
    "<bookViews><workbookView/></bookViews>",
    '<sheets><sheet name="Sheet1" sheetId="1" r:id="rId1"/></sheets>',
    "</workbook>",
  ].join(""),
  "xl/_rels/workbook.xml.rels": relationships({ worksheet: "worksheets/sheet1.xml", styles: "styles.xml" }),
  "xl/styles.xml": styles(),
};
