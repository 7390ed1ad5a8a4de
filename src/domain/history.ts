import type { Event, Command } from './decider.js';

/** The version of the history format that this release writes. */
export const formatVersion = 1;

/** What a stream is the history of. Within `game` there are kinds, such as bowling and Tetris. */
export type Category = 'game' | 'league';

/**
 * Who sent a command: a program that opened the store (`local`), a network caller with no token (`guest`) or with
 * one (`host`, `operator`, a seat's), the match clock, or the rules following up the command before. A league's
 * secretary is recorded as the host, and as `secretary` only for a command that no host may send.
 */
export type Sender = 'local' | 'guest' | 'host' | 'secretary' | 'operator' | `seat:${number}` | 'clock' | 'rules';

export function seatOf(sender: Sender): number | undefined {
  return sender.startsWith('seat:') ? Number(sender.slice('seat:'.length)) : undefined;
}

/** Whom a command came from. Unlike a name in its body, neither field can be typed by a caller over the network. */
export interface Author {
  readonly sender: Sender;
  /** The label of the sender's grant, or the user whom the program that opened the store named. */
  readonly actor?: string;
}

/** Whose rising numbers a socket input belongs to. A seat is one player, but many actors may be behind another sender. */
export function inputOwner({ sender, actor }: Author): string {
  return actor === undefined || seatOf(sender) !== undefined ? sender : `${sender} ${actor}`;
}

/** The game before this one in a series, as it stood when this one was opened. */
export interface Predecessor {
  readonly game: string;
  readonly revision: number;
  readonly hash: string;
}

/** The part of Scorebook that made a command up for its sender. */
export const vias = ['import', 'sheet', 'recap', 'copy', 'leftover'] as const;
export type Via = (typeof vias)[number];

/** All that is needed to decide a command again. */
export interface RecordedCommand extends Author {
  readonly body: Command;
  /** How many events it caused, this one included. */
  readonly events: number;
  /** Played time, in games that have a clock. */
  readonly time?: number;
  readonly draws?: readonly number[];
  /** The hash of the command id and its author. */
  readonly id?: string;
  /** The seat's rising number for a socket input. */
  readonly input?: number;
  /** On the opener of a series' later games. It is no part of the body, so no sender can state it. */
  readonly follows?: Predecessor;
  /** On an import's corrections, and on the commands with which a league stores or discards a game. No sender can state it. */
  readonly via?: Via;
  /** The same on all that one act in a league wrote, in whichever stream. Of a new game, only the opener has it. */
  readonly deed?: string;
}

/** One line of a history. */
export type Recorded<E extends Event = Event> = E & {
  readonly v: number;
  readonly game: string;
  readonly revision: number;
  /** Wall time, ISO 8601 in UTC. It never runs backwards within a game. */
  readonly at: string;
  readonly hash: string;
  /** On the first event of each command. */
  readonly command?: RecordedCommand;
};

/** The author alone, with no `actor` field if none was recorded. */
export function authorOf({ sender, actor }: Author): Author {
  return actor === undefined ? { sender } : { sender, actor };
}

/** What caused an event of a history that begins at revision 0. Only the first event of a command records that. */
export function commandAt(events: readonly Recorded[], revision: number): RecordedCommand | undefined {
  let first = revision;
  while (first > 0 && !events[first]?.command) first -= 1;
  return events[first]?.command;
}

export function authorAt(events: readonly Recorded[], revision: number): Author | undefined {
  const command = commandAt(events, revision);
  return command && authorOf(command);
}

export const statuses = ['waiting', 'playing', 'paused', 'over', 'abandoned'] as const;
export type Status = (typeof statuses)[number];

/** It also takes the status of a listed game, which may be `unreadable`. */
export function hasEnded(status: Status | 'unreadable'): boolean {
  return status === 'over' || status === 'abandoned';
}
