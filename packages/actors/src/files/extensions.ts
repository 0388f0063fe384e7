import { hasTiledExtension } from '../tiled/elements'

export const isActorFile = (name: string): boolean => /\.(xml|jsonc?)$/i.test(name) || hasTiledExtension(name)
