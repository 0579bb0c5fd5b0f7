// Compiled, never run. Node would read a `Uri` as options that name no host, and connect to localhost.
import http from "node:http";
import https from "node:https";
import { parse } from "urikit";

declare const text: string;

http.get(parse(text).href);
// @ts-expect-error: not options
http.get(parse(text));
// @ts-expect-error: nor here
https.request(parse(text));
