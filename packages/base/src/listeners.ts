/** Functions to call on an event. All of them hear it, even if one throws. */
export class Listeners<A, B = void, C = void> {
  /** Replaced on change, so a listener may add or stop one. */
  private all: readonly ((a: A, b: B, c: C) => void)[] = []

  get isEmpty(): boolean {
    return this.all.length === 0
  }

  /** Returns a function that stops the listener. */
  add(listener: (a: A, b: B, c: C) => void): () => void {
    const own = (a: A, b: B, c: C): void => listener(a, b, c)
    this.all = [...this.all, own]
    return () => {
      this.all = this.all.filter((other) => other !== own)
    }
  }

  /** Returns what the first to fail threw, for the caller to throw once its change is complete. */
  tell(a: A, b: B, c: C): { error: unknown } | undefined {
    const { all } = this
    let failure: { error: unknown } | undefined
    for (let i = 0; i < all.length; i++) {
      try {
        all[i](a, b, c)
      } catch (error) {
        failure ??= { error }
      }
    }
    return failure
  }

  /** Tells them all, and then throws what the first to fail threw. */
  tellOrThrow(a: A, b: B, c: C): void {
    const failure = this.tell(a, b, c)
    if (failure) throw failure.error
  }
}
