export interface Tab {
  readonly element: HTMLElement
  /** Called a few times a second while it is showing. */
  update(): void
}
