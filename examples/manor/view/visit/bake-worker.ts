import { serveLevelBakes } from '@farfield/spatial/occlusion'

serveLevelBakes()
