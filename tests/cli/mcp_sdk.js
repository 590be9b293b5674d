// Drives `downrange mcp` with an official SDK. test_mcp.py runs it, with an empty daemon at
// $DOWNRANGE_URL. Its arguments are the program, and the version that the SDK should agree on.
import assert from "node:assert/strict";

import { ErrorCode } from "@modelcontextprotocol/sdk/types.js";
import { AjvJsonSchemaValidator } from "@modelcontextprotocol/sdk/validation/ajv";

const [program, version] = process.argv.slice(2);
const isStateless = version >= "2026";
const { Client } = await import(
  isStateless ? "@modelcontextprotocol/client" : "@modelcontextprotocol/sdk/client/index.js");
const { StdioClientTransport } = await import(
  isStateless ? "@modelcontextprotocol/client/stdio" : "@modelcontextprotocol/sdk/client/stdio.js");

const strays = []; // Whatever the SDK could not read as protocol.
const validator = new AjvJsonSchemaValidator();

async function connect(...flags) {
  const client = new Client({ name: "test", version: "1" },
    isStateless ? { versionNegotiation: { mode: "auto" } } : {});
  client.onerror = (error) => strays.push(error);
  await client.connect(new StdioClientTransport(
    { command: program, args: ["mcp", ...flags], env: process.env }));
  const tools = new Map((await client.listTools()).tools.map((tool) => [tool.name, tool]));
  const check = (name, input) => validator.getValidator(tools.get(name).inputSchema)(input);

  async function call(name, input) {
    assert.equal(check(name, input).errorMessage, undefined);
    const result = await client.callTool({ name, arguments: input });
    assert.equal(result.isError, false, result.content[0].text);
    assert.deepEqual(JSON.parse(result.content[0].text), result.structuredContent);
    return result.structuredContent;
  }
  return { client, tools, check, call };
}

const [writer, reader] = await Promise.all([connect("--allow-writes"), connect()]);
const world = "yard";

assert.equal(writer.client.getServerVersion().name, "downrange");
assert.deepEqual(writer.client.getServerCapabilities(), { tools: {} });
assert.match(reader.client.getInstructions(), /only reads/);
if (isStateless) assert.equal(reader.client.getNegotiatedProtocolVersion(), version);
else assert.deepEqual(await reader.client.ping(), {});

for (const name of writer.tools.keys()) {
  assert.equal(writer.check(name, []).valid, false, name);
}
assert.equal(writer.check("tick", { dt: 1 }).valid, false);
assert.equal(writer.check("tick", { world, commands: [{ do: "dance" }] }).valid, false);

await writer.call("world_create", {
  name: world,
  actors: [
    { id: 1, team: 1, weapons: ["ak47"] },
    { id: 2, team: 2, position: [10, 0, 0] },
    { id: 3, team: 1, position: [5, 0, 0], velocity: [0, 2, 0] },
  ],
});
const lane = async () =>
  (await reader.call("lanes", { world, lanes: [{ shooter: 1, target: 2 }] })).lanes[0];
assert.equal((await lane()).blocker, 3);
await writer.call("tick", { world, dt: 1 });
assert.equal((await lane()).verdict, "clear");

const shot = { world, actor: 1, target: 2 };
const health = async () => (await reader.call("world_get", { world })).actors[1].health;
await assert.rejects(reader.client.callTool({ name: "fire", arguments: shot }),
  { code: ErrorCode.InvalidParams, message: /--allow-writes/ });
await reader.call("preview", shot);
assert.equal(await health(), 100);
await writer.call("fire", shot);
assert.equal(await health(), 75);
const { events } = await reader.call("events", { world, after: 0 });
assert.equal(events.find((event) => event.type === "hit").damage, 25);

await writer.call("world_update", { world, arsenal: { weapons: { ak47: { magazine: 7 } } } });
assert.equal((await reader.call("arsenal_get", { world, names: ["ak47"] })).weapons.ak47.magazine,
  7);

const refused = await writer.client.callTool({ name: "tick", arguments: { world, td: 1 } });
assert.equal(refused.isError, true);
assert.equal(refused.structuredContent.pointer, "/td");

await writer.call("world_delete", { world });
assert.deepEqual((await reader.call("world_list", {})).worlds, []);

await Promise.all([writer.client.close(), reader.client.close()]);
assert.deepEqual(strays, []);
console.log("done");
