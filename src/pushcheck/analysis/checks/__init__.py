"""One module for each question. They read what runs observed, and give faults and verdicts."""
