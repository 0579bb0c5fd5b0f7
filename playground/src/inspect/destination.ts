import { tryParse } from "urikit";

/** What a browser would ask for, and of whom. Escapes that a server decodes alike make no difference. */
function requestOf(input: string): string | null {
  const uri = tryParse(input);
  if (uri === null) return null;
  const { scheme, host, port, segments, params } = uri;
  return JSON.stringify([scheme, host, port, segments, params.map(({ name, value }) => [name, value])]);
}

/** Where a browser would go with the fixed text, if that is not where it goes with the input. */
export function detourOf(input: string, fixed: string): string | undefined {
  const request = requestOf(input);
  if (request === null || request === requestOf(fixed)) return undefined;
  return tryParse(fixed)?.href ?? "no valid address";
}
