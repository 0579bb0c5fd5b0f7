import { cut, trimEnd } from "../../syntax/core/text.js";
import type { Identifier } from "../../syntax/uri/identifier.js";
import { definitionOf, schemeBy } from "./definition.js";
import { type Field, open, type Shape } from "./field.js";
import { Parameters, writeParameters } from "./parameters.js";
import type { Equivalence, Reader, Scheme, SchemeAdvice, Spelled } from "./scheme.js";
import { type Draft, refuseValue, required, shaped } from "./write.js";

/**
 * RFC 5870 §3.
 *
 * @example
 * geo.parse("geo:48.20,16.37;u=40").uncertainty; // => 40
 */
export interface GeoFields extends Spelled {
  scheme: "geo";
  latitude: number;
  longitude: number;
  /** In metres. Null differs from 0. */
  altitude: number | null;
  /** In lower case; "wgs84" by default. */
  crs: string;
  /** In metres. Null differs from 0. */
  uncertainty: number | null;
  params: Record<string, string | null>;
}

const WGS84 = "wgs84";
const CRS: Shape = { pattern: /^[a-z\d-]+$/i, expected: "letters, digits and hyphens" };

function decimal(min: number, max: number, expected: string): Shape {
  return {
    pattern: { test: (text) => /^-?\d+(?:\.\d+)?$/.test(text) && Number(text) >= min && Number(text) <= max },
    expected,
  };
}

/** §3.4.2: only under WGS-84 do we know the ranges. */
function shapesFor(crs: string): Record<"latitude" | "longitude" | "altitude" | "uncertainty", Shape> {
  const unbounded = decimal(-Number.MAX_VALUE, Number.MAX_VALUE, "a plain decimal");
  const within = (limit: number): Shape =>
    crs === WGS84 ? decimal(-limit, limit, `a plain decimal from -${limit} to ${limit}`) : unbounded;
  return {
    latitude: within(90),
    longitude: within(180),
    altitude: unbounded,
    uncertainty: decimal(0, Number.MAX_VALUE, "a plain decimal, 0 or more"),
  };
}

/** The shortest digits of a number, without the exponent that JavaScript gives the very small and the very large. */
function plain(value: number): string {
  const [mantissa, exponent] = cut(String(Math.abs(value)), "e");
  const digits = mantissa.replace(".", "");
  const power = Number(exponent);
  const text =
    exponent === null ? mantissa : power < 0 ? `0.${"0".repeat(-power - 1)}${digits}` : digits.padEnd(power + 1, "0");
  return value < 0 ? `-${text}` : text;
}

function splitGeo(input: Identifier): { coordinates: [Field, ...Field[]]; parameters: Parameters } {
  const [path, ...fields] = open(input, "geo").body.split(";");
  for (const [index, field] of fields.entries()) {
    const latest = /^crs=/i.test(field.text)
      ? 0
      : /^u=/i.test(field.text)
        ? Number(/^crs=/i.test(fields[0]?.text ?? ""))
        : index;
    if (index > latest) field.refuse("params", "must have crs first, then u, then the others");
  }
  return { coordinates: path.split(","), parameters: new Parameters(fields) };
}

export const geoReader: Reader<GeoFields, Draft<GeoFields, "latitude" | "longitude">> = {
  parse(input) {
    const { coordinates, parameters } = splitGeo(input);
    const [latitude, longitude = latitude.required("latitude").missing("longitude"), altitude, surplus] = coordinates;
    surplus?.refuse("altitude", "must be the last coordinate");
    const crs = parameters.take("crs")?.matching("crs", CRS).toLowerCase() ?? WGS84;
    const shapes = shapesFor(crs);
    // Adding 0 turns -0 into 0 (§3.3).
    const read = (field: Field, name: keyof typeof shapes): number => Number(field.matching(name, shapes[name])) + 0;
    const u = parameters.take("u");
    return {
      scheme: "geo",
      latitude: read(latitude, "latitude"),
      longitude: read(longitude, "longitude"),
      altitude: altitude ? read(altitude, "altitude") : null,
      crs,
      uncertainty: u ? read(u, "uncertainty") : null,
      params: parameters.rest(),
    };
  },
};

export const geoDefinition = /* @__PURE__ */ definitionOf(geoReader, {
  equivalence: () => geoEquivalence,
  format(fields) {
    const crs = shaped("crs", fields.crs ?? WGS84, CRS).toLowerCase();
    const shapes = shapesFor(crs);
    const write = (name: keyof typeof shapes): string => {
      const value = required(name, fields[name]);
      return typeof value === "number"
        ? shaped(name, plain(value), shapes[name])
        : refuseValue(name, "must be a number");
    };
    const altitude = fields.altitude == null ? "" : `,${write("altitude")}`;
    const u = fields.uncertainty == null ? "" : `;u=${write("uncertainty")}`;
    return `geo:${write("latitude")},${write("longitude")}${altitude}${crs === WGS84 ? "" : `;crs=${crs}`}${u}${writeParameters(fields.params ?? {}, ["crs", "u"])}`;
  },
});

/**
 * Points on the Earth.
 *
 * @example
 * geo.format({ latitude: 1e-7, longitude: -2 }); // => "geo:0.0000001,-2"
 */
export const geo: Scheme<GeoFields, Draft<GeoFields, "latitude" | "longitude">> = /* @__PURE__ */ schemeBy(
  geoDefinition,
);

/** One spelling for each value, found on the digits, since a double would merge close ones. */
function shortest({ text }: Field): string {
  const digits = (text.includes(".") ? trimEnd(trimEnd(text, "0"), ".") : text).replace(/^(-?)0+(?=\d)/, "$1");
  return digits === "-0" ? "0" : digits;
}

/** §3.4.4. */
export const geoEquivalence: Equivalence = {
  normalize(href, { fragment }) {
    const { crs, params } = geoReader.parse(href);
    const { coordinates, parameters } = splitGeo(href);
    const values = coordinates.map(shortest);
    // §3.4.2: at a pole the longitude is ignored, and 180 is -180.
    if (crs === WGS84) values[1] = /^-?90$/.test(values[0] ?? "") ? "0" : (values[1] ?? "").replace(/^-180$/, "180");
    const u = parameters.take("u");
    const rest = (crs === WGS84 ? "" : `;crs=${crs}`) + (u ? `;u=${shortest(u)}` : "") + writeParameters(params, []);
    return `geo:${values.join(",")}${rest}${fragment === null ? "" : `#${fragment}`}`;
  },
};

/** What the digits show and a double does not. */
export const adviseOnGeo: SchemeAdvice = (input, report) => {
  const { coordinates, parameters } = splitGeo(input);
  const u = parameters.take("u");
  // §3.3: uval = pnum
  if (u?.decode("uncertainty").startsWith("-")) u.warn(report, "uncertainty", "should have no sign");
  const isWgs84 = geoReader.parse(input).crs === WGS84;
  for (const [index, field] of coordinates.entries()) {
    const [name, limit] = index === 0 ? ["latitude", "90"] : index === 1 ? ["longitude", "180"] : ["altitude", null];
    const [whole, fraction] = cut(field.text.replace("-", ""), ".");
    if (field.text.includes("%")) field.warn(report, name, "should have no escapes");
    else if (!isWgs84 || limit === null) continue;
    // §3.3: 1*2DIGIT and 1*3DIGIT
    else if (whole.length > limit.length)
      field.warn(report, name, `should have at most ${limit.length} digits before the point`);
    // §3.4.2
    else if (whole === limit && /[1-9]/.test(fraction ?? ""))
      field.warn(report, name, `is just beyond ${limit} degrees`);
  }
};
