import { afterAll, beforeAll, beforeEach } from 'vitest'
import { NO_DATABASES, startDatabases } from '../../scripts/databases.mjs'

/** Gives the tests of a file or a suite one Redis and one PostgreSQL, or skips them. The object is filled in before they run. */
export function useDatabases() {
  const databases = {}
  beforeAll(async () => void Object.assign(databases, await startDatabases()))
  beforeEach((context) => context.skip(!databases.stop, NO_DATABASES))
  afterAll(() => databases.stop?.())
  return databases
}
