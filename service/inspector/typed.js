// What people type into a field. Each reader returns `undefined` for an empty one, and throws a
// sentence for the user if the text is not what the field takes.

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const THOUSANDS = /^[+-]?[1-9]\d{0,2},\d{3}$/;

/**
 * Takes a decimal point or a decimal comma.
 * @param {string} typed
 */
export function readNumber(typed, isWhole = false) {
  const text = typed.trim().replace("−", "-");
  if (!text) return undefined;
  const plain = text.replace(",", ".");
  if (THOUSANDS.test(text))
    throw new Error(`“${text}” could be ${text.replace(",", "")} or ${plain}. Type one of those.`);
  if (!NUMBER.test(plain) || !Number.isFinite(Number(plain)))
    throw new Error(`“${text}” is not a number, such as 12.5.`);
  if (isWhole && !Number.isInteger(Number(plain)))
    throw new Error(`“${text}” is not a whole number.`);
  return Number(plain);
}

/** @param {string[]} typed */
export function readVector(typed) {
  const parts = typed.map((text) => readNumber(text));
  return parts.some((part) => part !== undefined) ? parts.map((part) => part ?? 0) : undefined;
}

/** @param {string} typed */
export function readJson(typed) {
  try {
    return typed.trim() ? JSON.parse(typed) : undefined;
  } catch {
    throw new Error('This is not JSON, such as {"head": 2} or [0.2, 0.1].');
  }
}

/**
 * JSON that may have comments and trailing commas, as the daemon's files may.
 * @param {string} text
 */
export const readJsonFile = (text) =>
  JSON.parse(
    text
      .replace(/("(?:\\.|[^"\\])*")|\/\/.*|\/\*[^]*?\*\//g, "$1")
      .replace(/("(?:\\.|[^"\\])*")|,(?=\s*[\]}])/g, "$1"),
  );
