/** A message about a sheet gives the terminal's flag in brackets, where the page has a control instead. */
export function withoutFlags(message: string): string {
  return message.replace(/ \(--[^)]*\)/g, '');
}
