/** Checks laws on one part of a game as it plays. It must change nothing that the game can notice. */
export interface Watcher {
  afterStep?(): void
  /** For checks that visit everything. */
  afterScene?(): void
}
