declare const holds: unique symbol;

/** JSON text, with the type of what it holds. It is passed on as it is, so that many readers cost one serialising. */
export type Json<Value = unknown> = string & { readonly [holds]: Value };

export function toJson<Value>(value: Value): Json<Value> {
  return JSON.stringify(value ?? null) as Json<Value>;
}

export function fromJson<Value>(json: Json<Value>): Value {
  return JSON.parse(json) as Value;
}

/** Parsing takes any depth, but most that is then done with a value would overflow the stack. */
export function isNestedTooDeeply(value: unknown, depthLeft = 32): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depthLeft === 0 || Object.values(value).some(inner => isNestedTooDeeply(inner, depthLeft - 1));
}

/** Undefined unless the text is a JSON object. */
export function parseObject(text: string): object | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === 'object' && value !== null ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Whether two values would be written alike, without the cost of writing them. */
export function sameJson(one: unknown, other: unknown): boolean {
  if (one === other) return true;
  if (!isObject(one) || !isObject(other) || Array.isArray(one) !== Array.isArray(other)) return false;
  for (const key in one) if (!sameJson(one[key], Object.hasOwn(other, key) ? other[key] : undefined)) return false;
  for (const key in other) if (other[key] !== undefined && !Object.hasOwn(one, key)) return false;
  return true;
}

/** Lists count too. */
export function isObject(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === 'object' && value !== null;
}

/** A deep copy. For plain data, such as a season's sheet, this is several times as fast as `structuredClone`. */
export function copyOf<Value>(value: Value): Value {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(copyOf) as Value;
  if (Object.getPrototypeOf(value) !== Object.prototype) return structuredClone(value);
  const copy = { ...value };
  for (const key in copy) if (typeof copy[key] === 'object') copy[key] = copyOf(copy[key]);
  return copy;
}
