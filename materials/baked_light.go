package materials

// BakedLightLimit is the brightest that self-illumination is stored, in linear
// light before EmissionMax. Emission up to it flickers as thrown light does,
// while emission of twice as much is a lamp and stays steady.
const BakedLightLimit = 0.25
