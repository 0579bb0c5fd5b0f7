export const STANDARDS = ["whatwg", "rfc3986", "rfc3987"];
export const RFC_STANDARDS = ["rfc3986", "rfc3987"];

// By name, since the source and the build each have their own class.
const isUriError = (error) => error instanceof TypeError && error.name === "UriError";

/** The result, or null after a `UriError`. Any other error fails the test. */
export function attempt(action) {
  try {
    return action();
  } catch (error) {
    if (isUriError(error)) return null;
    throw error;
  }
}

/** The `UriError` that `action` throws. Any other outcome fails the test. */
export function errorOf(action) {
  try {
    action();
  } catch (error) {
    if (isUriError(error)) return error;
    throw error;
  }
  throw new Error("expected a UriError, and nothing was thrown");
}

/** A `Uri`'s text and components, without its standard. */
export function fieldsOf(uri) {
  if (uri === null) return null;
  const { href, scheme, userinfo, host, port, path, query, fragment } = uri;
  return { href, scheme, userinfo, host, port, path, query, fragment };
}

/** The cases for which `actual` and `expected` differ, so that one failure lists every miss of a large suite. */
export function missesOf(cases, actual, expected) {
  return cases
    .map((record) => ({ record, actual: actual(record), expected: expected(record) }))
    .filter((result) => JSON.stringify(result.actual) !== JSON.stringify(result.expected));
}
