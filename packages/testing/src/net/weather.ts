import { checkNumber, FarfieldError } from '@farfield/base'
import { checkDelay, type Delay } from './timeline'

/** How badly a network and its stores behave. */
export interface Weather {
  /** Of a message between a client and a region, each way. They keep their order. Default 0.05. */
  readonly socketDelay: Delay
  /** Of a packet between regions. With a spread, they overtake each other. Default 0.05. */
  readonly postDelay: Delay
  /** The chances that a packet between regions is lost, and that it comes twice. Default 0. */
  readonly loss: number
  readonly repeats: number
  /** Until a commit is durable, and then again until its region hears so. Default 0. */
  readonly commitDelay: Delay
  /** The chance that a commit fails. Half of those that do were durable all the same. Default 0. */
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
