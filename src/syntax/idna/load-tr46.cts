// CommonJS, because `require` is the only way to load the tables (30 ms) on first use without going asynchronous.
export = (): unknown => require("tr46");
