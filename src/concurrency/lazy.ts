/** Something that is opened when it is first needed. A failure to open it is not remembered. */
export class Lazy<T> {
  #opening?: Promise<T>;

  constructor(private readonly open: () => Promise<T>) {}

  get(): Promise<T> {
    this.#opening ??= this.open().catch((error: unknown) => {
      this.#opening = undefined;
      throw error;
    });
    return this.#opening;
  }

  async ifOpened(): Promise<T | undefined> {
    return this.#opening?.catch(() => undefined);
  }
}
