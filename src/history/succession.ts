import { sha256 } from './chain.js';

// Every other id that Scorebook gives out has 16 digits, so nobody can choose a command id that creates this one.
const idLength = 20;

/** The id of the game that follows one in a series. It is part of the stored format. */
export function nextGameId(game: string): string {
  return sha256(`next\n${game}`).slice(0, idLength);
}
