declare module '*.css'

declare module 'virtual:farfield/actors' {
  export const library: import('@farfield/actors').Library
  export function onUpdate(listener: (next: typeof library) => void): () => void
}
