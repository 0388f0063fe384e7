import { FarfieldError } from '@farfield/base'

/** Ends a request with a status, and a message for the page to show. */
export class Refusal extends FarfieldError {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message)
  }
}
