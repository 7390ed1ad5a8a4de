import { newCommandId } from '../../client/http.js';

let unanswered: { readonly request: string; readonly id: string } | undefined;

/** Keeps a command's id until it is accepted, so that pressing again after a lost answer does nothing twice. */
export async function once<Answer>(what: unknown, send: (commandId: string) => Promise<Answer>): Promise<Answer> {
  const request = JSON.stringify(what);
  const sending = unanswered?.request === request ? unanswered : { request, id: newCommandId() };
  unanswered = sending;
  const answer = await send(sending.id);
  if (unanswered === sending) unanswered = undefined;
  return answer;
}
