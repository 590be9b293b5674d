// The daemon's OpenAPI description, from which forms and statistics are laid out.
import { call } from "./daemon.js";

/**
 * @typedef {{
 *   $ref?: string, anyOf?: Schema[], type?: string, description?: string, "x-default"?: unknown,
 *   enum?: string[], properties?: Record<string, Schema>, additionalProperties?: Schema,
 *   items?: Schema, minimum?: number, minItems?: number, maxItems?: number, readOnly?: boolean,
 *   "x-unit"?: string,
 * }} Schema
 */

export class Description {
  /** @param {Record<string, Schema>} schemas */
  constructor(schemas) {
    this.schemas = schemas;
  }

  /**
   * Follows a reference, and takes the first of several forms.
   * @param {Schema} [schema]
   * @returns {Schema}
   */
  resolve(schema = {}) {
    const { $ref, anyOf, ...own } = schema;
    const other = $ref ? this.schemas[$ref.slice($ref.lastIndexOf("/") + 1)] : anyOf?.[0];
    return other ? { ...this.resolve(other), ...own } : own;
  }

  /**
   * The fields of an object that can be given a value.
   * @param {Schema} schema
   * @returns {[string, Schema][]}
   */
  fields(schema) {
    return Object.entries(this.resolve(schema).properties ?? {})
      .filter(([name, { readOnly }]) => !readOnly && name !== "unset" && name !== "extends")
      .map(([name, field]) => [name, this.resolve(field)]);
  }
}

/** @type {Promise<Description> | undefined} */
let loading;

/** It is fetched once, unless that fails. */
export function describe() {
  loading ??= call("GET", "openapi.json").then(
    ({ components }) => new Description(components.schemas),
    (failure) => {
      loading = undefined;
      throw failure;
    },
  );
  return loading;
}
