import pg from 'pg';
import { messageOf, type ScorebookError } from '../../errors/scorebook-error.js';
import { damagedStore, denied, failed, full, readOnly, unreachable } from '../failures.js';

/** Sorts by SQLSTATE, as listed in the appendix "PostgreSQL Error Codes". */
export function postgresFailure(error: unknown, place: string): ScorebookError {
  // When a host has several addresses, Node reports one error for each.
  const reason = messageOf(error instanceof AggregateError ? error.errors[0] : error);
  if (!(error instanceof pg.DatabaseError)) {
    return /SASL|SSL|certificate/.test(reason) ? denied(place, reason) : unreachable(place, reason);
  }
  const state = error.code ?? '';
  if (state === '53100') return full(place, reason);
  if (state === '25006') return readOnly(place);
  if (state === '22P05') return failed(place, `${reason}, and Scorebook needs a UTF-8 database`);
  // PgBouncer gives all its own errors this one code.
  if (state === '08P01' && /authentication failed|no such (database|user)/.test(reason)) return denied(place, reason);
  if (/^(08|53|57|55P03|25P03)/.test(state)) return unreachable(place, reason);
  if (/^(28|3D|42501)/.test(state)) return denied(place, reason);
  if (/^(XX00[12]|3F|42P0[17]|42703|42883)/.test(state)) return damagedStore(place, reason);
  return failed(place, reason);
}
