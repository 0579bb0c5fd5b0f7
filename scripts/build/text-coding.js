// Goes into the CommonJS build in place of two globals that Jest's jsdom environment lacks.
const home =
  "TextEncoder" in globalThis && "TextDecoder" in globalThis ? globalThis : process.getBuiltinModule("node:util");

export const { TextDecoder, TextEncoder } = home;
