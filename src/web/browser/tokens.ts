import type { BehaviorSubject } from 'rxjs';
import { useCurrent } from '../ui/use-latest.js';
import { stored } from './stored.js';

export interface Seat {
  readonly player: string;
  readonly token: string;
}

/** Kept in place of a token for an official whom the server knows by a sign-in. */
export const signInToken = 'signed-in';

export const operatorToken = stored<string | null>('localStorage', 'operator', null);
export const memberToken = stored<string | null>('localStorage', 'member', null);

export function secretaryToken(stream: string): BehaviorSubject<string | null> {
  return stored<string | null>('localStorage', `secretary.${stream}`, null);
}

export function laneToken(stream: string, week: number, team: string): BehaviorSubject<string | null> {
  return stored<string | null>('localStorage', `lanes.${stream}.${week}.${team}`, null);
}

/** The name last given for a seat, a correction or a dispute. */
export const ownName = stored('localStorage', 'name', '');

export function hostToken(game: string): BehaviorSubject<string | null> {
  return stored<string | null>('localStorage', `host.${game}`, null);
}

/** The seat that this tab plays. Another tab may hold another. */
export function tabSeat(game: string): BehaviorSubject<Seat | null> {
  return stored<Seat | null>('sessionStorage', `seat.${game}`, null);
}

/** The token of the invitation by which this tab was opened. */
export function invitation(game: string): BehaviorSubject<string | null> {
  return stored<string | null>('sessionStorage', `invitation.${game}`, null);
}

/** Every seat taken from this browser, so that one can be taken up again after its tab was closed. */
export function browserSeats(game: string): BehaviorSubject<readonly Seat[]> {
  return stored<readonly Seat[]>('localStorage', `seats.${game}`, []);
}

export function keepSeat(game: string, seat: Seat): void {
  const seats = browserSeats(game);
  seats.next([...seats.value.filter(({ player }) => player !== seat.player), seat]);
  tabSeat(game).next(seat);
}

export function dropSeat(game: string, { token }: Seat): void {
  const seats = browserSeats(game);
  seats.next(seats.value.filter(seat => seat.token !== token));
  tabSeat(game).next(null);
}

/** The token with which this browser runs a game, if it has one. */
export function useOfficialToken(game: string): string | undefined {
  const host = useCurrent(hostToken(game));
  const operator = useCurrent(operatorToken);
  return host ?? operator ?? undefined;
}
