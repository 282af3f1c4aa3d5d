/** An input that cannot be read at all, so that no check can run on it. */
export class UnreadableInput extends Error {
  /**
   * @param path The file, with the line where there is one.
   * @param reason The cause and the fix. It quotes no value, since any could be a secret.
   */
  constructor(
    public readonly path: string,
    public readonly reason: string,
  ) {
    super(`${path}: ${reason}`);
  }
}
