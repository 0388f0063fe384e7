/// <reference types="node" />
import { timingSafeEqual } from 'node:crypto'
import type { IncomingMessage } from 'node:http'
import { TOKEN } from '../protocol'
import { Refusal } from './refusal'

const LOOPBACK_NAMES = ['127.0.0.1', 'localhost']

/** A site that points its own name at this machine is same-origin to the browser, but still sends that name. */
export function checkHost({ headers: { host }, socket: { localPort } }: IncomingMessage): void {
  const port = localPort === 80 ? '' : `:${localPort}`
  if (!LOOPBACK_NAMES.some((name) => host === `${name}${port}`)) {
    throw new Refusal(403, `The editor answers only at http://127.0.0.1${port}/.`)
  }
}

/** Browsers name the origin of every write, and of no same-origin read. Only the editor's page can read the token. */
export function checkOwnPage({ method, headers }: IncomingMessage, token: string): void {
  const isOwnOrigin = headers.origin === undefined ? method === 'GET' : headers.origin === `http://${headers.host}`
  const [given, wanted] = [String(headers[TOKEN]), token].map((text) => Buffer.from(text))
  if (!isOwnOrigin || given.length !== wanted.length || !timingSafeEqual(given, wanted)) {
    throw new Refusal(403, "This didn't come from the editor's own page.")
  }
}
