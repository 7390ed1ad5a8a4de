import { BlockList, isIP } from 'node:net';
import type { FastifyRequest } from 'fastify';
import type { Observable } from 'rxjs';
import { ScorebookError } from '../errors/scorebook-error.js';
import type { Caller, Dispatcher } from '../runtime/dispatcher.js';
import type { Identity } from '../runtime/job.js';
import { accessModes, type AccessMode, type AccessRule } from '../runtime/operation.js';
import { tokenOf } from './api.js';

/** Someone who stays, as on a stream or a socket. */
interface Staying {
  readonly identity: Identity;
  /** Fails as soon as they would no longer be let in. */
  readonly shutOut: Observable<never>;
}

const loopback = new BlockList();
loopback.addSubnet('127.0.0.0', 8);
loopback.addAddress('::1', 'ipv6');

/** The way in to one server: what a request or a socket has brought, and the mode that it meets. */
export class Door {
  constructor(
    private readonly dispatcher: Dispatcher,
    private readonly mode: AccessMode,
  ) {}

  /** A browser's socket can have no headers, so its token comes in its hello. */
  callerOf(request: FastifyRequest, token = tokenOf(request)): Caller {
    return { isRemote: true, mode: this.mode, token, user: request.user };
  }

  async enter<Input extends object>(rule: AccessRule<Input>, input: Input, caller: Caller): Promise<Staying> {
    const identity = await this.dispatcher.identify(rule, input, caller);
    return { identity, shutOut: this.dispatcher.whileAdmitted(rule, input, caller) };
  }
}

interface Reach {
  readonly access?: string | undefined;
  readonly host?: string | undefined;
  readonly lan?: boolean | undefined;
  readonly publicUrl?: string | undefined;
}

/** Unless told, a server is open only to its own computer, or with `lan` to the network that it is in. */
export function modeFor({ access, host, lan, publicUrl }: Reach): AccessMode {
  if (access !== undefined) {
    const mode = accessModes.find(each => each === access);
    if (mode) return mode;
    throw new ScorebookError(
      'serve.invalid-option',
      `--access is ${accessModes.join(', ')}, not ${JSON.stringify(access)}.`,
    );
  }
  if (publicUrl !== undefined) return 'members';
  const isLoopback =
    host === undefined || host === 'localhost' || loopback.check(host, isIP(host) === 6 ? 'ipv6' : 'ipv4');
  return lan || isLoopback ? 'open' : 'members';
}
