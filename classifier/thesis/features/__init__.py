"""The features of Desmet (2014): a `Corpus` reads posts once, an `Extractor` is fitted on each fold."""
