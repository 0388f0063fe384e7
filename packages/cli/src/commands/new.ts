import { basename, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { Command, Option } from 'commander'
import { writeFolder } from '../files'
import { filesOfGame, TEMPLATES, type Template } from '../new/game-files'
import { readPackage } from '../new/installation'
import { quotePath } from '../new/names'

/** No registry has this version. */
const UNRELEASED = '0.0.0'

/** `home` is the folder of the package that the command is in. */
export const newCommand = (home: URL): Command =>
  new Command('new')
    .description('Writes a small game, with a page and a law test.')
    .argument('<folder>', 'a folder that is new or empty')
    .addOption(new Option('--template <name>', 'what draws the game').choices(TEMPLATES).default('webgl2'))
    .option('--vendor', 'copies this Farfield into the game (default: only if it is unreleased)')
    .action((folder: string, { template, vendor }: { template: Template; vendor?: boolean }) => {
      const own = readPackage(fileURLToPath(home))
      const isVendored = vendor ?? own.manifest.version === UNRELEASED
      writeFolder(folder, filesOfGame(own, basename(resolve(folder)), isVendored, template))
      const where = isVendored ? ', with its own copy of Farfield in vendor/' : ''
      console.log(`The game is written${where}. To play it:\n\n  cd ${quotePath(folder)}\n  npm install\n  npm start`)
    })
