model_list:
  - model_name: assistant
    litellm_params:
      model: deepseek/deepseek-v4-pro
      api_base: os.environ/UPSTREAM
      api_key: offline
      thinking: {type: enabled} # only with this does LiteLLM fill in missing reasoning
