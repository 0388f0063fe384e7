import { type Arena, createLease, type Lease } from '@farfield/base'

/** Builds something on a new lease. If a shared arena runs out halfway, it gets back what was taken. */
export function buildOnLease<T>(owner: string, arena: Arena | undefined, bytes: number, build: (lease: Lease) => T): T {
  const lease = createLease(owner, arena, bytes)
  try {
    return build(lease)
  } catch (error) {
    lease.dispose()
    throw error
  }
}
