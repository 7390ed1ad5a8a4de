import { Option, type Command } from 'commander';
import { dateOrders, parsePairs, type DateOrder, type SheetOptions } from '../files/sheets/options.js';
import { another } from './options.js';

export interface SheetFlags {
  readonly column?: readonly string[];
  readonly answer?: readonly string[];
  readonly dateOrder?: DateOrder;
  readonly encoding?: string;
}

function sheetFlags(): Option[] {
  return [
    new Option('--column <field=header>', "a sheet's column, such as name=Jugador; repeatable").argParser(another),
    new Option('--answer <id=value>', 'your answer to a question about a sheet; repeatable').argParser(another),
    new Option('--date-order <order>', 'how a sheet writes 2/6/2026').choices(dateOrders),
    new Option('--encoding <name>', "a sheet's encoding, such as windows-1250"),
  ];
}

export function withSheetFlags(call: Command): Command {
  return sheetFlags().reduce((each, flag) => each.addOption(flag), call);
}

export function sheetOptionsOf({ column, answer, dateOrder, encoding }: SheetFlags): SheetOptions {
  return { columns: parsePairs(column), answers: parsePairs(answer), dateOrder, encoding };
}
