"""Looking after an installation: checks, repairs, retention and scripted tests."""
