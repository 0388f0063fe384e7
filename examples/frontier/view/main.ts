import { startExample } from '../../shared/page'
import { playAlone } from './alone'

startExample(() => playAlone(new URLSearchParams(location.search)))
