import { z } from 'zod';
import { bowlingRoles, bowlingSchemas } from '../../dist/commands/bowling.js';
import { leagueRoles, secretarySchemas, startLeague } from '../../dist/commands/league.js';
import { tetrisRoles, tetrisSchemas } from '../../dist/commands/tetris.js';
import { code, codes, groupBy, list, table } from './markdown.js';
import { choicesOf, describeValue } from './values.js';

const introduction = `A command is a JSON object with a \`type\`, such as \`{"type":"RollBall","pins":7}\`. A missing or unknown field, or a value
out of range, is \`command.invalid\`. Numbers are whole unless a step is given. Text is one line, with no control characters.
In braces, \`?\` marks a field that may be left out.

"Sent by" says whose [token](access.md) a command needs. The operator may send whatever a host or a secretary may, and a
player acts only in their own name. The library and the terminal need no token for their own store.`;

const gameSenders = { guest: 'Anyone', player: 'Player', host: 'Host' };

export function commandsPage() {
  const inGame = roles => type =>
    (roles[type].includes('guest') ? ['guest'] : roles[type]).map(role => gameSenders[role]);
  // A league's host is its secretary, and there is none before the league has started.
  const inLeague = type => leagueRoles[type].map(() => (type === 'StartLeague' ? 'Operator' : 'Secretary'));
  const sentByPeople = tetrisSchemas.filter(({ shape }) => !tetrisRoles[shape.type.value].includes('clock'));
  return [
    '# Commands',
    introduction,
    ...section('Bowling', 'bowling.md', bowlingSchemas, inGame(bowlingRoles)),
    ...section('Tetris', 'tetris.md', sentByPeople, inGame(tetrisRoles)),
    ...section('Leagues', 'leagues.md', [startLeague, ...secretarySchemas], inLeague),
  ];
}

function section(title, rulesPage, schemas, sendersOf) {
  const commands = schemas.map(schema => {
    const { properties, required } = z.toJSONSchema(schema, { io: 'input' });
    const { type, ...fields } = properties;
    return { type: type.const, fields, required };
  });
  return [
    `## ${title}`,
    `[${title}](${rulesPage}) says what each of these does.`,
    commandTable(commands, sendersOf),
    'The fields take these values:',
    list([...valueLines(commands), ...nullLines(commands)]),
  ];
}

/** Commands that differ only in their type share a row. */
function commandTable(commands, sendersOf) {
  const rows = commands.map(({ type, fields, required }) => {
    const needed = Object.keys(fields).filter(name => required.includes(name));
    const optional = Object.keys(fields).filter(name => !required.includes(name));
    return { type, cells: [sendersOf(type).join(', '), codes(needed), codes(optional)] };
  });
  const alike = [...groupBy(rows, ({ cells }) => cells.join('\n')).values()];
  return table(
    ['Command', 'Sent by', 'Needs', 'May have'],
    alike.map(group => [codes(group.map(({ type }) => type)), ...group[0].cells]),
  );
}

/** One line for each kind of value. A field whose values depend on the command is named with its commands. */
function valueLines(commands) {
  const uses = commands.flatMap(({ type, fields }) => fieldsWithin(fields).map(field => ({ ...field, type })));
  const labelled = [...groupBy(uses, ({ name }) => name)].flatMap(([name, ofName]) => {
    const byValue = groupBy(ofName, ({ schema }) => describeValue(schema));
    return [...byValue].map(([value, ofValue]) => {
      const types = codes([...new Set(ofValue.map(({ type }) => type))]);
      return { value, label: byValue.size === 1 ? code(name) : `${code(name)} (in ${types})` };
    });
  });
  return [...groupBy(labelled, ({ value }) => value)].map(
    ([value, fields]) => `${fields.map(({ label }) => label).join(', ')}: ${value}`,
  );
}

function nullLines(commands) {
  return commands.flatMap(({ type, fields }) => {
    const names = Object.keys(fields).filter(name => choicesOf(fields[name]).some(choice => choice.type === 'null'));
    return names.length > 0 ? [`${codes(names)} (in ${code(type)}): also \`null\``] : [];
  });
}

/** These fields, and those of the objects in their lists. */
function fieldsWithin(fields) {
  return Object.entries(fields).flatMap(([name, schema]) => {
    const items = schema.items ? choicesOf(schema.items) : [];
    return [{ name, schema }, ...items.flatMap(item => fieldsWithin(item.properties ?? {}))];
  });
}
