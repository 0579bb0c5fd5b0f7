// The child process of main.js: runs one suite and sends its rows back.
const { default: suite } = await import(`../suites/${process.argv[2]}.js`);

for await (const row of suite()) process.send(row);
