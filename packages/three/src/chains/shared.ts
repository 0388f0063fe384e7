/** Makes one value for each key, and frees it when its last user gives it back. */
export class Shared<Key, Value> {
  private readonly entries = new Map<Key, { value: Value; users: number }>()

  constructor(
    private readonly make: (key: Key) => Value,
    private readonly free: (value: Value, key: Key) => void,
  ) {}

  take(key: Key): Value {
    const entry = this.entries.get(key) ?? { value: this.make(key), users: 0 }
    this.entries.set(key, entry)
    entry.users++
    return entry.value
  }

  /** Takes all of them or, if making one throws, none. */
  takeAll(keys: readonly Key[]): Value[] {
    const values: Value[] = []
    try {
      for (const key of keys) values.push(this.take(key))
    } catch (error) {
      for (const key of keys.slice(0, values.length)) this.giveBack(key)
      throw error
    }
    return values
  }

  giveBack(key: Key): void {
    const entry = this.entries.get(key)
    if (!entry || --entry.users > 0) return
    this.entries.delete(key)
    this.free(entry.value, key)
  }
}
