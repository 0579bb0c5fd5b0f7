// Ajv 8 validates and fast-json-stringify serialises, and both resolve `$ref` with fast-uri. Nothing listens.
const assert = require("node:assert/strict");
const fastify = require("fastify");
const { assertStandInLoaded } = require("./loaded.cjs");

const app = fastify();
app.addSchema({
  $id: "https://example.com/schemas/common.json",
  definitions: { city: { type: "string", minLength: 2 }, "post code": { type: "integer" } },
});
app.addSchema({
  $id: "https://example.com/schemas/people/address.json",
  type: "object",
  required: ["city"],
  properties: { city: { $ref: "../common.json#/definitions/city" } },
});
app.addSchema({ $id: "name", type: "string", maxLength: 5 });
app.addSchema({ $id: "urn:example:age", type: "integer", minimum: 0 });

const properties = {
  name: { $ref: "name#" },
  age: { $ref: "urn:example:age" },
  city: { $ref: "https://example.com/schemas/common.json#/definitions/city" },
};
const body = {
  type: "object",
  properties: {
    ...properties,
    address: { $ref: "https://example.com/schemas/people/address.json" },
    code: { $ref: "https://example.com/schemas/common.json#/definitions/post%20code" },
  },
};
// `anyOf` makes the serialiser validate too.
const contact = { anyOf: [{ $ref: "urn:example:age" }, { $ref: "name#" }] };
const response = { 200: { type: "object", properties: { ...properties, contact } } };
app.post("/", { schema: { body, response } }, async (request) => ({ ...request.body, contact: "Bo", unlisted: 1 }));

async function post(payload) {
  const reply = await app.inject({ method: "POST", url: "/", payload });
  return reply.statusCode === 400 ? reply.json().message : reply.json();
}

async function main() {
  const person = { name: "Ann", age: 30, city: "Oslo" };
  assert.deepEqual(await post({ ...person, address: { city: "Bergen" }, code: 5003 }), { ...person, contact: "Bo" });
  assert.equal(await post({ name: "Annabel" }), "body/name must NOT have more than 5 characters");
  assert.equal(await post({ age: -1 }), "body/age must be >= 0");
  assert.equal(await post({ code: "x" }), "body/code must be integer");
  assert.equal(await post({ address: { city: "B" } }), "body/address/city must NOT have fewer than 2 characters");
  assertStandInLoaded("fast-uri");
}

main();
