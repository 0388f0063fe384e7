import { checkNumber, FarfieldError } from '@farfield/base'
import { checkDelay, type Delay } from './timeline'

/**
 * How badly a network and its stores behave. A delay is a number of seconds, or the least and the most, as in `[0,
 * 0.3]`. It is rounded to whole steps.
 */
export interface Weather {
  /** The delay of a message between a client and a region, each way. Messages keep their order. The default is 0.05. */
  readonly socketDelay: Delay
  /** The delay of a packet between regions. With a spread, packets overtake each other. The default is 0.05. */
  readonly postDelay: Delay
  /** The chance that a packet between regions is lost. The default is 0. */
  readonly loss: number
  /** The chance that a packet between regions comes twice. The default is 0. */
  readonly repeats: number
  /** The delay until a commit is durable, and then again until its region hears so. The default is 0. */
  readonly commitDelay: Delay
  /** The chance that a commit fails. Half of those that fail were durable all the same. The default is 0. */
  readonly commitFailures: number
}

export const CALM: Weather = {
  socketDelay: 0.05,
  postDelay: 0.05,
  loss: 0,
  repeats: 0,
  commitDelay: 0,
  commitFailures: 0,
}

export function checkWeather(given: Partial<Weather>): Weather {
  const weather = { ...CALM, ...given }
  for (const name of ['socketDelay', 'postDelay', 'commitDelay'] as const) checkDelay(name, weather[name])
  for (const name of ['loss', 'repeats', 'commitFailures'] as const)
    if (checkNumber(`The ${name}`, weather[name], 0) > 1)
      throw new FarfieldError(`The ${name} must be a chance from 0 to 1, but is ${weather[name]}.`)
  return weather
}
