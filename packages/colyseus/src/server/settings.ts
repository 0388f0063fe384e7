import { checkInteger, checkNumber, FarfieldError } from '@farfield/base'
import { identifyGuest } from './identity'
import type { ServeOptions } from './options'

const LOOPBACK = '127.0.0.1'
const EVERY_INTERFACE = ['0.0.0.0', '::']

/** Node would listen on every interface for an empty one. */
function checkHost(host: string): string {
  if (typeof host === 'string' && host) return host
  throw new FarfieldError(`A host must be an address such as "${LOOPBACK}", but is ${JSON.stringify(host)}.`)
}

function checkSharing({ redis, postgres, folder, regions, standby, host = LOOPBACK, publicAddress }: ServeOptions) {
  if (publicAddress !== undefined && !/^[\w.:[\]-]+(\/[\w./-]*[^/])?$/.test(publicAddress.replace('://', ' ')))
    throw new FarfieldError(`publicAddress must be like "west.example.com:443", but is "${publicAddress}".`)
  if (redis === undefined && postgres === undefined) {
    if (regions || standby)
      throw new FarfieldError('One process hosts every region. To share them, give redis and postgres.')
    return null
  }
  // The URLs hold passwords, and so are not quoted.
  if (!redis || !/^rediss?:\/\//.test(redis))
    throw new FarfieldError('Several processes need redis, as a URL that starts with redis:// or rediss://.')
  if (!postgres || !/^postgres(ql)?:\/\//.test(postgres))
    throw new FarfieldError('Several processes need postgres, as a URL that starts with postgres://.')
  if (folder !== undefined)
    throw new FarfieldError('A world is kept in a folder or in PostgreSQL. Give only one of them.')
  if (!publicAddress && EVERY_INTERFACE.includes(host))
    throw new FarfieldError(
      `Clients can't be sent to ${host}. Give the publicAddress at which they reach this process.`,
    )
  return { redis, postgres }
}

/** Checks the options, and fills in the defaults. */
export function settingsOf(options: ServeOptions) {
  const { createGame, map, world = 'world', metrics } = options
  if (typeof createGame !== 'function') throw new FarfieldError('serve needs createGame, a function that makes a game.')
  if (!/^[\w.-]{1,64}$/.test(world))
    throw new FarfieldError(`A world's name must be 1 to 64 letters, digits, dots or dashes, but is "${world}".`)
  const names = map?.regions ?? ['world']
  if (names.length === 0) throw new FarfieldError('A map needs at least one region.')
  const checkRegion = (name: string): string => {
    if (names.includes(name)) return name
    throw new FarfieldError(`The map has no region "${name}". It has ${names.join(', ')}.`)
  }
  return {
    ...options,
    world,
    names,
    checkRegion,
    shared: checkSharing(options),
    roomName: `farfield:${world}`,
    port: checkInteger('The port', options.port ?? 2567, 0, 65535),
    host: checkHost(options.host ?? LOOPBACK),
    folder: options.folder ?? 'world',
    regions: (options.regions ?? names).map(checkRegion),
    standby: (options.standby ?? names).map(checkRegion),
    lease: checkNumber('The lease', options.lease ?? 5, 0.5),
    authenticate: options.authenticate ?? identifyGuest,
    metrics: metrics && {
      port: checkInteger("The metrics' port", metrics.port, 0, 65535),
      host: checkHost(metrics.host ?? LOOPBACK),
    },
    signals: options.signals ?? true,
    onError: options.onError ?? ((error: unknown) => console.error(error)),
  }
}

export type Settings = ReturnType<typeof settingsOf>
