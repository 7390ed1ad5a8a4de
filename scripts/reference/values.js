// Says in words what a JSON Schema accepts.
import { code } from './markdown.js';

const figure = number => number.toLocaleString('en', { useGrouping: 'min2' });
const isBounded = limit => Math.abs(limit) < Number.MAX_SAFE_INTEGER;

/** The alternatives of a schema, with `null` among them if it is allowed. */
export function choicesOf(schema) {
  return schema.anyOf ? schema.anyOf.flatMap(choicesOf) : [schema];
}

/** It leaves `null` out. A shape that it has no words for is an error, so that no limit goes unmentioned. */
export function describeValue(schema) {
  return choicesOf(schema)
    .filter(({ type }) => type !== 'null')
    .map(describeChoice)
    .join(' or ');
}

function describeChoice(schema) {
  if (schema.enum) return schema.enum.map(code).join(' or ');
  if (schema.format === 'date') return 'a date, as YYYY-MM-DD';
  if (schema.type === 'boolean') return '`true` or `false`';
  if (schema.type === 'integer' || schema.type === 'number') return describeNumber(schema);
  if (schema.type === 'string' && schema.maxLength) return `text of up to ${figure(schema.maxLength)} characters`;
  if (schema.type === 'string' && schema.pattern) return `text that matches ${code(schema.pattern)}`;
  if (schema.type === 'array') return describeList(schema);
  if (schema.type === 'object') return describeObject(schema);
  throw new Error(`The reference cannot describe ${JSON.stringify(schema)}.`);
}

function describeNumber({ minimum, maximum, multipleOf }) {
  if (!isBounded(minimum)) return 'a whole number';
  const range = isBounded(maximum) ? `${figure(minimum)} to ${figure(maximum)}` : `${figure(minimum)} or more`;
  return multipleOf ? `${range}, in steps of ${multipleOf}` : range;
}

function describeList({ minItems, maxItems, items }) {
  const length = `${minItems ? `${minItems} to` : 'up to'} ${figure(maxItems)}`;
  const orNull = choicesOf(items).some(({ type }) => type === 'null') ? ' or `null`' : '';
  return `a list of ${length}, each ${describeValue(items)}${orNull}`;
}

function describeObject({ properties, required = [] }) {
  const names = Object.keys(properties).map(name => (required.includes(name) ? name : `${name}?`));
  return code(`{${names.join(', ')}}`);
}
