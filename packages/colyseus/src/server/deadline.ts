import { FarfieldError } from '@farfield/base'

/** Stops waiting for work after some seconds, and then fails with `message`. The work itself goes on. */
export function within<T>(seconds: number, message: string, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new FarfieldError(message)), 1000 * seconds)
    work.then(resolve, reject).finally(() => clearTimeout(timer))
  })
}
