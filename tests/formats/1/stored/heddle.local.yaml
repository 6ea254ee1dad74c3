cores: 12
