// Reads each operation's summary from its comment, and the schema of its answer from the return type of its function.
// The OpenAPI description and the reference are made from them.
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import {
  createFormatter,
  createParser,
  createProgram,
  DEFAULT_CONFIG,
  SchemaGenerator,
} from 'ts-json-schema-generator';

// The generator has a compiler of its own, and takes only that one's syntax trees.
const ts = createRequire(import.meta.resolve('ts-json-schema-generator'))('typescript');

const config = {
  ...DEFAULT_CONFIG,
  path: 'src/operations/{index,http-only}.ts',
  skipTypeCheck: true,
  additionalProperties: true,
  encodeRefs: false,
};
const program = createProgram(config);
const checker = program.getTypeChecker();
const generator = new SchemaGenerator(program, createParser(program, config), createFormatter(config), config);
const [operations, schemas] = [{}, {}];

function readModule(symbol, prefix = '') {
  for (const member of checker.getExportsOfModule(symbol)) {
    const target = member.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(member) : member;
    if (target.flags & ts.SymbolFlags.ValueModule) readModule(target, `${prefix}${member.name}.`);
    else if (target.flags & ts.SymbolFlags.Variable) readOperation(prefix + member.name, target);
  }
}

function readOperation(name, symbol) {
  const summary = ts.displayPartsToString(symbol.getDocumentationComment(checker)).replaceAll(/\s+/g, ' ');
  if (!summary) throw new Error(`The operation ${name} needs a comment that says what it does.`);
  const { expression: kind, arguments: declarations } = symbol.valueDeclaration.initializer;
  if (kind.text === 'download') return void (operations[name] = { summary });

  const field = key => declarations[0].properties.find(property => property.name?.text === key);
  const result = (field('run').initializer ?? field('run')).type?.typeArguments?.[0];
  if (!result) throw new Error(`The function of ${name} needs a return type, as in Promise<LineUps>.`);
  const gives = result.getText().replaceAll('readonly ', '').replaceAll(/\s+/g, ' ');
  operations[name] = { summary, gives, schema: field('http') && schemaOf(result) };
}

/** A type that has a name is referred to, and any other is written in place. */
function schemaOf(type) {
  const { definitions, $ref } = generator.createSchemaFromNodes([type]);
  const name = $ref.replace('#/definitions/', '');
  const { [name]: root, ...others } = definitions;
  const isNamed = /^\w+$/.test(name);
  Object.assign(schemas, isNamed ? definitions : others);
  return isNamed ? { $ref } : root;
}

for (const file of ['index', 'http-only']) {
  readModule(checker.getSymbolAtLocation(program.getSourceFile(`src/operations/${file}.ts`)));
}
schemas.PlainView = generator.createSchema('OwnView').definitions.PlainView;

// The generator writes JSON Schema draft 7, and OpenAPI 3.1 reads 2020-12.
function forOpenApi(key, value) {
  if (key === '$ref') return value.replace('#/definitions/', '#/components/schemas/');
  // A result that is undefined is sent as null.
  if (value?.not && Object.keys(value.not).length === 0) return { type: 'null' };
  if (Array.isArray(value?.items)) return { ...value, items: undefined, prefixItems: value.items };
  // Clients' generators take an object with no listed properties for an empty one.
  return value?.type === 'object' && !value.properties ? { additionalProperties: true, ...value } : value;
}

writeFileSync('dist/server/answers.json', JSON.stringify({ operations, schemas }, forOpenApi));
