global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [rules.yml]

# Compose gives a service's name one address for each of its containers.
scrape_configs:
  - job_name: web
    dns_sd_configs:
      - { names: [web], type: A, port: 9100 }
  - job_name: worker
    dns_sd_configs:
      - { names: [worker], type: A, port: 9100 }
