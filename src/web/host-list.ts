import { asciiHost, isHostPattern } from "../meaning/rules/host-index.js";
import type { Uri } from "../syntax/uri/uri.js";
import { defaultPort } from "../syntax/whatwg/sets.js";

/** An entry, as a test for a parsed URL. */
function testOf(entry: string): (url: Uri, host: string) => boolean {
  const port = /:(\d{1,5})$/.exec(entry)?.[1];
  const pattern = asciiHost(port === undefined ? entry : entry.slice(0, -1 - port.length)) ?? "";
  // "*example.com" would let evil-example.com in.
  if (!isHostPattern(pattern) || pattern.replace(/^\*\./, "").includes("*"))
    throw new TypeError(`hosts: ${JSON.stringify(entry)} is no host, such as example.com or *.example.com`);
  const ending = pattern.startsWith("*") ? pattern.slice(1) : undefined;
  return (url, host) =>
    (ending === undefined ? host === pattern : host.endsWith(ending)) &&
    (port === undefined || Number(port) === Number(url.port ?? defaultPort(url.scheme)));
}

/** Whether a URL's host is listed. `*.` stands for the hosts below a name, and an entry without a port for every port. */
export function hostList(entries: readonly string[]): (url: Uri) => boolean {
  if (!Array.isArray(entries)) throw new TypeError('hosts must be an array, such as ["example.com"]');
  const tests = entries.map(testOf);
  return (url) => {
    const host = asciiHost(url.host ?? "") ?? "";
    return tests.some((test) => test(url, host));
  };
}
