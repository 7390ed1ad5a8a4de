import { ScorebookError } from './scorebook-error.js';

/** An actor that any caller could name would prove no more than a typed name does. */
export function remoteActor(): ScorebookError {
  const advice = "Over the network, the history records the label of the token's grant.";
  return new ScorebookError(
    'access.forbidden',
    `Only a program that has opened the store may name an actor. ${advice}`,
  );
}
