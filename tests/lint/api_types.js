// Prints the schemas of openapi.json as the namespace `Api`, which the inspector's JSDoc uses.
import { readFileSync } from "node:fs";

const SCALARS = { integer: "number", number: "number", string: "string", boolean: "boolean" };

function typeOf(schema) {
  const choices = schema.enum ?? ("const" in schema ? [schema.const] : undefined);
  if (schema.$ref) return schema.$ref.split("/").at(-1);
  if (choices) return choices.map((choice) => JSON.stringify(choice)).join(" | ");
  if (schema.anyOf ?? schema.oneOf) return (schema.anyOf ?? schema.oneOf).map(typeOf).join(" | ");
  if (schema.items) return `(${typeOf(schema.items)})[]`;
  if (schema.additionalProperties) return `Record<string, ${typeOf(schema.additionalProperties)}>`;
  if (!schema.properties) return SCALARS[schema.type] ?? "unknown";
  // A reply always has the fields that have defaults.
  const fields = Object.entries(schema.properties).map(([name, field]) => {
    const isSure = schema.required?.includes(name) || "x-default" in field;
    return `${name}${isSure ? "" : "?"}: ${typeOf(field)}`;
  });
  return `{ ${fields.join("; ")} }`;
}

const { schemas } = JSON.parse(readFileSync("proto/generated/openapi.json", "utf8")).components;
console.log("declare namespace Api {");
for (const [name, schema] of Object.entries(schemas))
  console.log(`type ${name} = ${typeOf(schema)};`);
console.log("}");
