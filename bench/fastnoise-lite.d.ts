// The package has no types; these are of what javascript.ts uses.
declare module "fastnoise-lite" {
    export default class FastNoiseLite {
        static NoiseType: { Perlin: string };
        static FractalType: { FBm: string };
        SetNoiseType(type: string): void;
        SetFractalType(type: string): void;
        SetFractalOctaves(octaves: number): void;
        SetFrequency(frequency: number): void;
        GetNoise(x: number, y: number): number;
    }
}
