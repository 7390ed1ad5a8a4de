// Cyrillic and then Greek letters, above the Latin ones that are drawn the same.
const foreign = 'АВЕКМНОРСТХІЈЅаеорсухіјѕΑΒΕΖΗΙΚΜΝΟΡΤΥΧο';
const latin = 'ABEKMHOPCTXIJSaeopcyxijsABEZHIKMNOPTYXo';

/** Whether a reader could not tell two names apart. Stored games depend on every step here. */
export function lookAlike(one: string, other: string): boolean {
  return looks(one) === looks(other);
}

/** A name as it is drawn: of normal width, with Latin letters for their twins, and with nothing invisible. */
export function looks(name: string): string {
  // Names are compared in pairs, and most are plain words that no step would change.
  if (/^[!-~]+(?: [!-~]+)*$/.test(name)) return name;
  return name
    .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
    .normalize('NFKD')
    .replace(/[\p{Z}\u2800]+/gu, ' ')
    .replace(/./gu, letter => latin[foreign.indexOf(letter)] ?? letter)
    .trim();
}

/** The same, in any letter case. It guards new names, and no stored game depends on it. */
export function isOneName(one: string, other: string): boolean {
  return lookAlike(one, other) || lookAlike(one.toLowerCase(), other.toLowerCase());
}
