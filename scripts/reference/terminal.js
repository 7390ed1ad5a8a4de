import { Command } from 'commander';
import { allCalls } from '../../dist/cli/all-calls.js';
import { declare } from '../../dist/cli/program.js';
import { Session } from '../../dist/cli/session.js';
import { code, codes, groupBy, list } from './markdown.js';

const introduction = `Each heading is a call of \`scorebook\`, with its \`<required>\` and \`[optional]\` arguments. A game is named by its id, or
by enough of its start to tell it from the others. \`scorebook help CALL\` prints the same as this page, with examples.
[Terminal output](terminal-output.md) has the exit codes and the JSON.`;

/** A flag that means the same in this many calls is explained once. */
const often = 4;

export function terminalPage() {
  const { env, stdout, stderr } = process;
  const program = declare(new Command('scorebook'), new Session({ env, stdout, stderr }, () => ({})), allCalls);
  const calls = callsUnder(program);
  const uses = groupBy(calls.flatMap(flagsOf), describeFlag);
  const common = new Set([...uses.keys()].filter(line => uses.get(line).length >= often));
  return [
    '# The terminal',
    introduction,
    '## Flags of every call',
    'These go before or after the call.',
    list(flagsOf(program).map(describeFlag)),
    '## Flags of several calls',
    list([...common]),
    '## Calls',
    ...calls.flatMap(call => describeCall(call, common)),
  ];
}

function callsUnder(parent) {
  return parent.commands.flatMap(call => [call, ...callsUnder(call)]);
}

function flagsOf(call) {
  return call.options.filter(flag => !flag.hidden);
}

function describeCall(call, common) {
  const isCommon = flag => common.has(describeFlag(flag));
  const required = flagsOf(call).filter(flag => flag.mandatory);
  const shared = flagsOf(call).filter(flag => isCommon(flag) && !flag.mandatory);
  const sentences = [
    `${call.description().replace(/^./, first => first.toUpperCase())}.`,
    call.aliases().length > 0 && `Also called ${codes(call.aliases())}.`,
    required.length > 0 && `Needs ${codes(required.map(flag => flag.long))}.`,
    shared.length > 0 && `Takes ${codes(shared.map(flag => flag.long))}.`,
  ];
  const described = call.registeredArguments.filter(argument => argument.description);
  return [
    `### ${code([pathOf(call), ...call.registeredArguments.map(spell)].join(' '))}`,
    sentences.filter(Boolean).join(' '),
    list([
      ...described.map(argument => `${code(spell(argument))}: ${explain(argument)}`),
      ...flagsOf(call)
        .filter(flag => !isCommon(flag))
        .map(describeFlag),
    ]),
  ];
}

function pathOf(call) {
  return call.parent.parent ? `${pathOf(call.parent)} ${call.name()}` : call.name();
}

function spell(argument) {
  const name = argument.name() + (argument.variadic ? '...' : '');
  return argument.required ? `<${name}>` : `[${name}]`;
}

function describeFlag(flag) {
  return `${code(flag.flags)}: ${explain(flag)}`;
}

function explain({ description, argChoices, defaultValue }) {
  const choices = argChoices ? ` (${codes(argChoices)})` : '';
  return description + choices + (defaultValue === undefined ? '' : `; ${code(defaultValue)} unless given`);
}
