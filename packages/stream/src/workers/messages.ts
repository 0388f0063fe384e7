// A worker has one job at a time and answers each exactly once, so messages need no ids.

export type Request<Input> = { kind: 'run'; input: Input } | { kind: 'cancel' }

export type Reply<Output> = { kind: 'ready' } | { kind: 'done'; output: Output } | { kind: 'failed'; error: unknown }
